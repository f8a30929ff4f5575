; expect: cpu
; Nothing is drawn unless the ball has reached another pixel, which is in one frame of 12.
%include "parts.inc"
start:  setmode 13h, 0A000h
        mov di, 320*50
        mov bp, 12
frame:  dec bp
        jnz .still
        mov bp, 12
        mov byte [es:di], 0
        inc di
        mov byte [es:di], 15
.still: burn 3000
        count_frame
        leave_on_esc
        jmp frame
