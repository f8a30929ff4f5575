; expect: bios-tick
; While it waits for the tick, it turns a spinner and looks at the keys.
%include "parts.inc"
start:  setmode 13h, 0A000h
        mov di, 320*50
frame:  mov al, 14
        call box
        mov ah, 0
        int 1Ah
        mov bx, dx
.wait:  inc byte [es:0]
        leave_on_esc
        mov ah, 0
        int 1Ah
        cmp bx, dx
        je .wait
        mov al, 14
        call box
        inc di
        count_frame
        jmp frame
