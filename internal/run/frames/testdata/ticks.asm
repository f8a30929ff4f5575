; expect: own-timer
; Waits for five ticks of a 200 Hz timer, looking at the keys in each.
%include "parts.inc"
start:  setmode 13h, 0A000h
        hook 8, tick
        mov al, 36h
        out 43h, al
        mov ax, 5966
        out 40h, al
        mov al, ah
        out 40h, al
frame:  mov al, [frames]
        xor di, di
        call box
        count_frame
.wait:  hlt
        leave_on_esc
        cmp byte [due], 5
        jb .wait
        sub byte [due], 5
        jmp frame
due:    db 0
tick:   push ax
        inc byte [cs:due]
        mov al, 20h
        out 20h, al
        pop ax
        iret
