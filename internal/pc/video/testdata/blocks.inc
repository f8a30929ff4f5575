; Draws a picture out of blocks, and keeps it.

; Draw the blocks listed at SI, ROW bytes to a row, from ES:BP on. Each is five
; words: x in bytes, y, width in bytes, height, and the byte to write.
; The list ends with -1. Every byte is read first, to load any latches.
blocks: cmp word [si], -1
        je .done
        mov ax, ROW
        mul word [si+2]
        add ax, [si]
        add ax, bp
        mov di, ax
        mov bx, [si+6]
        mov al, [si+8]
.row:   mov cx, [si+4]
        push di
.byte:  mov ah, [es:di]
        stosb
        loop .byte
        pop di
        add di, ROW
        dec bx
        jnz .row
        add si, 10
        jmp blocks
.done:  ret

; Keep the picture: wait for keys for ever.
stay:   xor ah, ah
        int 16h
        jmp stay
