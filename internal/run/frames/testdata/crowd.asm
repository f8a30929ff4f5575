; expect: cpu
; 24 sprites are each erased, moved and drawn in turn, over a background.
%include "parts.inc"
start:  setmode 13h, 0A000h
        xor di, di
        mov cx, 32000
        mov ax, 0101h
        rep stosw
frame:  mov bx, 1600
.next:  mov di, [frames]
        and di, 255
        add di, bx
        mov al, 14
        call box
        inc di
        call box
        burn 100
        add bx, 1600
        cmp bx, 1600*24
        jbe .next
        count_frame
        leave_on_esc
        jmp frame
