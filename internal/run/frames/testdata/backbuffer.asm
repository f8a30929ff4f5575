; expect: cpu
; Draws in RAM and copies that to the screen, row by row. It has its own keyboard handler.
%include "parts.inc"
start:  setmode 13h, 0A000h
        hook 9, onkey
frame:  mov bl, [frames]
        xor bh, bh
        inc byte [bx+4000h+320*5]
        mov si, 4000h
        xor di, di
        mov dx, 20
.row:   mov cx, 160
        rep movsw
        dec dx
        jnz .row
        count_frame
        leave_on_flag
        jmp frame
