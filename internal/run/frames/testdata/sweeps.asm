; expect: cpu
; Text mode, by the BIOS. The frame is an inner loop: a star crosses a row, and then takes the next.
%include "parts.inc"
start:  setmode 3, 0B800h
page:   xor dh, dh
row:    xor dl, dl
frame:  mov al, ' '
        call put
        inc dl
        mov al, '*'
        call put
        burn 5000
        count_frame
        leave_on_esc
        cmp dl, 20
        jb frame
        inc dh
        cmp dh, 10
        jb row
        jmp page
put:    push ax
        mov ah, 2
        xor bh, bh
        int 10h
        pop ax
        mov ah, 0Ah
        mov cx, 1
        int 10h
        ret
