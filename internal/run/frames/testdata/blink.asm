; expect: cpu
; A dot is drawn, waited for and erased. A handler reads the keys, and it runs along a row 64 dots long.
%include "parts.inc"
start:  setmode 13h, 0A000h
        hook 9, onkey
row:    mov di, 320*50
frame:  mov byte [es:di], 15
        burn 5000
        mov byte [es:di], 0
        count_frame
        leave_on_flag
        inc di
        cmp di, 320*50+64
        jb frame
        jmp row
