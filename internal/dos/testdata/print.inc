; What the probes of DOS, the mouse and the CPUs share. Include it last.

; Print "yes" if the zero flag is set, or else "no".
yesno:  jnz .no
        call inline
        db "yes$"
        ret
.no:    call inline
        db "no$"
        ret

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

; Print the character in AL.
putc:   push ax
        push dx
        mov dl, al
        mov ah, 02h
        int 21h
        pop dx
        pop ax
        ret

%include "../probes/inline.inc"
