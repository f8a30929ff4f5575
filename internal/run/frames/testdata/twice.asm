; expect: cpu
; One subroutine erases and draws, and nothing waits or calls the BIOS.
%include "parts.inc"
start:  setmode 13h, 0A000h
        hook 9, onkey
        xor di, di
        mov al, 14
        call box
frame:  call box
        burn 3000
        inc di
        and di, 255
        call box
        burn 1000
        count_frame
        leave_on_flag
        jmp frame
