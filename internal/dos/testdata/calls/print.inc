; What the probes of DOS and the mouse share. Include it last.

; Print AX in decimal.
putdec: push ax
        push bx
        push dx
        xor dx, dx
        mov bx, 10
        div bx
        test ax, ax
        jz .digit
        call putdec
.digit: mov al, dl
        add al, '0'
        call putc
        pop dx
        pop bx
        pop ax
        ret

; Print AX in hex.
hex16:  xchg al, ah
        call hex8
        xchg al, ah
        jmp hex8

; Print AL in hex.
hex8:   push ax
        shr al, 1
        shr al, 1
        shr al, 1
        shr al, 1
        call .digit
        pop ax
.digit: push ax
        and al, 0Fh
        add al, '0'
        cmp al, '9'
        jbe .put
        add al, 7
.put:   call putc
        pop ax
        ret

; Print a new line.
crlf:   call inline
        db 13, 10, "$"
        ret

; Print the $-terminated text that follows the call. Keeps registers and flags.
inline: push bp
        mov bp, sp
        pushf
        push ax
        push si
        mov si, [bp+2]
.next:  mov al, [cs:si]
        inc si
        cmp al, '$'
        je .done
        call putc
        jmp .next
.done:  mov [bp+2], si
        pop si
        pop ax
        popf
        pop bp
        ret

; Print the character in AL.
putc:   push ax
        push dx
        mov dl, al
        mov ah, 02h
        int 21h
        pop dx
        pop ax
        ret
