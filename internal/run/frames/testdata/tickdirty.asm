; expect: bios-tick
; Every tick is a frame, but the piece drops in only one of ten.
%include "parts.inc"
start:  setmode 13h, 0A000h
        mov di, 320*50
        mov bp, 10
frame:  hlt
        dec bp
        jnz .still
        mov bp, 10
        mov byte [es:di], 0
        inc di
        mov byte [es:di], 15
.still: count_frame
        leave_on_esc
        jmp frame
