; expect: cpu
; A trail that never crosses itself, with a look at the keys in one frame of 32.
%include "parts.inc"
start:  setmode 13h, 0A000h
        xor di, di
frame:  inc byte [es:di]
        inc di
        burn 5000
        count_frame
        test byte [frames], 31
        jnz frame
        leave_on_esc
        jmp frame
