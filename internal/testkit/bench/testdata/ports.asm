; Port-heavy: writes the whole palette, reads part back, and latches and reads the timer.
%ifndef N
%define N 5000
%endif
        cpu 8086
        org 100h
        mov ax,13h
        int 10h
        mov bp,N
        xor si,si
lap:    mov dx,3C8h
        xor al,al
        out dx,al
        inc dx
        mov cx,768
colour: mov ax,cx
        add ax,bp
        and al,63
        out dx,al
        loop colour
        mov dx,3C7h
        xor al,al
        out dx,al
        mov dx,3C9h
        mov cx,48
        xor ah,ah
back:   in al,dx
        add si,ax
        rol si,1
        loop back
        mov cx,200
poll:   xor al,al
        out 43h,al
        in al,40h
        mov ah,al
        in al,40h
        loop poll
        dec bp
        jnz lap
        mov ax,3
        int 10h
        mov ax,si
        jmp finish
%include "sum.inc"
