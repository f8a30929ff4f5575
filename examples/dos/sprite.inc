; What every example shares: the screen, the Esc key and the sprite.

; Mode 13h, with ES at its memory.
%macro graphics 0
        mov ax, 0013h
        int 10h
        mov ax, 0A000h
        mov es, ax
        cld
%endmacro

; Go back to a label, unless Esc has been pressed.
%macro until_esc 1
        mov ah, 01h
        int 16h
        jz %1
        mov ah, 00h
        int 16h
        cmp al, 27
        jne %1
%endmacro

; Back to text, and to DOS.
%macro quit 0
        mov ax, 0003h
        int 10h
        mov ax, 4C00h
        int 21h
%endmacro

; The routine "move": erase the 16 x 16 sprite, move it BX pixels right
; (wrapping) and draw it.
%macro sprite 0
move:   mov al, 0
        call box
        add bx, [x]
.wrap:  mov [x], bx
        sub bx, 304
        jae .wrap
        mov al, 14
box:    mov di, [x]
        add di, 92*320
        mov dx, 16
.row:   mov cx, 16
        rep stosb
        add di, 320-16
        dec dx
        jnz .row
        ret
x:      dw 0
%endmacro
