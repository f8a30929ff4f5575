; What the test programs share. Each prints its findings as words of hex, and ends at "exit".
        cpu 8086
        org 100h
        jmp main

%macro dos 1                    ; AX
        mov ax, %1
        int 21h
%endmacro

%macro text 2+                  ; register, bytes: point it at them, with a zero after
        call %%over
        db %2, 0
%%over: pop %1
%endmacro

%macro path 2                   ; AX, name: a call on a path
        text dx, %2
        dos %1
%endmacro

%macro io 3                     ; AX, count, buffer: a call on the handle in BX
        mov cx, %2
        mov dx, %3
        dos %1
%endmacro

%macro show 1-*                 ; print each operand, keeping registers and flags
%rep %0
        push ax
        mov ax, %1
        call hex
        pop ax
%rotate 1
%endrep
%endmacro

%macro dump 2                   ; address, length: print bytes as they are
        push bx
        mov bx, 1
        io 4000h, %2, %1
        pop bx
%endmacro

%macro outcome 0                ; print "ok", or the error code
        call report
%endmacro

%macro vector 2                 ; number, handler
        mov dx, %2
        dos 2500h + %1
%endmacro

%macro shrink 0                 ; keep only this segment
        mov bx, 1000h
        dos 4A00h
%endmacro

%define exit jmp finish
buffer  equ 8000h

finish: dos 4C00h

report: jc hex
        push ax
        push dx
        text dx, "ok $"
        dos 0900h
        pop dx
        pop ax
        ret

hex:    pushf
        push ax
        push cx
        push dx
        mov cx, 0404h
.digit: rol ax, cl
        mov dl, al
        and dl, 15
        add dl, '0'
        cmp dl, '9'
        jbe .put
        add dl, 7
.put:   push ax
        dos 0200h
        pop ax
        dec ch
        jnz .digit
        mov dl, ' '
        dos 0200h
        pop dx
        pop cx
        pop ax
        popf
        ret

latch0: xor al, al              ; AX = counter 0
        out 43h, al
        in al, 40h
        mov ah, al
        in al, 40h
        xchg al, ah
        ret
main:
