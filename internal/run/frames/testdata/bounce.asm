; expect: cpu
; Two loops, one for each way that the ball goes, take turns at one routine that makes a frame.
%include "parts.inc"
start:  setmode 13h, 0A000h
        mov di, 320*50
right:  mov bp, 40
.f:     mov si, 1
        call step
        dec bp
        jnz .f
        mov bp, 40
.g:     mov si, -1
        call step
        dec bp
        jnz .g
        jmp right
step:   mov byte [es:di], 0
        add di, si
        mov byte [es:di], 15
        burn 5000
        count_frame
        leave_on_esc
        ret
