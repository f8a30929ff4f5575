; Reads and fills the planes, and prints once the screen is text again.

; Print the byte at ES:DI in planes 0, 1, 2 and 3 (needs read mode 0).
planes: push ax
        push dx
        mov dx, GC
        mov ax, 0004h
.next:  out dx, ax
        mov al, [es:di]
        call hex8
        inc ah
        cmp ah, 4
        je .done
        mov al, ' '
        call putc
        mov al, 4
        jmp .next
.done:  pop dx
        pop ax
        ret

; Give the byte at ES:DI the four bytes of EBX, plane 0 from the highest.
; Leaves write mode 0, no set/reset, rotation or masks, and all planes on.
fill:   reg GC, 1, 0
        reg GC, 3, 0
        reg GC, 5, 0
        reg GC, 8, 0FFh
        mov dx, SEQ
        mov ax, 0102h
.next:  out dx, ax
        rol ebx, 8
        mov [es:di], bl
        shl ah, 1
        cmp ah, 10h
        jne .next
        reg SEQ, 2, 0Fh
        ret

; Keep the character in AL for later: printing now would draw on the screen.
putc:   push bx
        mov bx, [cs:kept]
        mov [cs:bx], al
        inc word [cs:kept]
        pop bx
        ret
kept:   dw TEXT
TEXT    equ 8000h               ; free memory above the program

; Go back to text mode, print what was kept, and exit.
finish: mov ax, 3
        int 10h
        mov al, '$'
        call putc
        push cs
        pop ds
        mov dx, TEXT
        mov ah, 09h
        int 21h
        mov ax, 4C00h
        int 21h

%include "../../../dos/testdata/probes/inline.inc"
