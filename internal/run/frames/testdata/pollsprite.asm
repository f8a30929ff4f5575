; expect: cpu
; The loop over the sprites looks at the keyboard for each.
%include "parts.inc"
start:  setmode 13h, 0A000h
frame:  mov si, places
.next:  mov di, [si]
        mov al, 14
        call box
        inc byte [si]
        mov di, [si]
        call box
        burn 400
        leave_on_esc
        add si, 2
        cmp si, places+12
        jb .next
        count_frame
        jmp frame
places: dw 2560, 7680, 12800, 17920, 23040, 28160
