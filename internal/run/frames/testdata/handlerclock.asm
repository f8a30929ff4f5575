; expect: cpu
; A timer handler draws a clock, more often than the XT draws a frame.
%include "parts.inc"
start:  setmode 13h, 0A000h
        hook 1Ch, clock
frame:  mov al, [frames]
        mov di, 3200
        call box
        burn 25000
        count_frame
        leave_on_esc
        jmp frame
clock:  push ds
        push ax
        mov ax, 0A000h
        mov ds, ax
        inc byte [0]
        pop ax
        pop ds
        iret
