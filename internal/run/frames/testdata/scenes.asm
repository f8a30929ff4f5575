; expect: cpu
; A fade of a second, by the retrace, comes before a game that follows the CPU.
%include "parts.inc"
start:  setmode 13h, 0A000h
        mov bx, 70
fade:   call retrace
        mov dx, 3C9h
        mov al, bl
        out dx, al
        dec bx
        jnz fade
frame:  mov al, [frames]
        xor di, di
        call box
        burn 6000
        count_frame
        leave_on_esc
        jmp frame
