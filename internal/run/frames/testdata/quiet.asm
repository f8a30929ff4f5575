; expect: cpu
; Five sprites are each erased and drawn in turn, and a handler reads the keys.
%include "parts.inc"
start:  setmode 13h, 0A000h
        hook 9, onkey
frame:  mov bx, 1600
.next:  mov di, [frames]
        and di, 255
        add di, bx
        mov al, 0
        mov cx, 8
        rep stosb
        sub di, 7
        mov al, 14
        mov cx, 8
        rep stosb
        burn 900
        add bx, 1600
        cmp bx, 8000
        jbe .next
        count_frame
        leave_on_flag
        jmp frame
