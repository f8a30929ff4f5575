; expect: cpu
; A CGA game whose sprite moves in one frame of four.
%include "parts.inc"
start:  setmode 4, 0B800h
frame:  test byte [frames], 3
        jnz .still
        inc word [es:800]
.still: burn 4000
        count_frame
        leave_on_esc
        jmp frame
