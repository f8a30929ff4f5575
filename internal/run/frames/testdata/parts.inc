; More parts for the programs that count their own frames.
%include "frames.inc"

%macro hook 2                   ; vector, handler
        mov dx, %2
        mov ax, 2500h + %1
        int 21h
%endmacro

%macro leave_on_flag 0          ; for a program that hooks INT 9 to onkey
        cmp byte [pressed], 0
        je %%stay
        jmp report
%%stay:
%endmacro

pressed: db 0
onkey:  push ax
        in al, 60h
        mov [cs:pressed], al
        mov al, 20h
        out 20h, al
        pop ax
        iret

retrace: mov dx, 3DAh
.end:   in al, dx
        test al, 8
        jnz .end
.start: in al, dx
        test al, 8
        jz .start
        ret

box:    push di                 ; 8 by 4 at DI, XORed with AL
        mov dx, 4
.row:   mov cx, 8
.dot:   xor [es:di], al
        inc di
        loop .dot
        add di, 312
        dec dx
        jnz .row
        pop di
        ret

finish: jmp report
