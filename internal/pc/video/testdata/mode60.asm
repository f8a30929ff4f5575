; Mode 12h has 800 x 525 dots at 25.175 MHz: 59.94 Hz, 19906 PIT clocks a frame.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov ax, 0012h
        int 10h
        call frames
        push ax
        mov ax, 0003h
        int 10h
        pop ax
        mov bx, 19870
        mov cx, 19940
        mov si, msg1
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "PIT clocks per frame, 19870..19940: $"

%include "stopwatch.inc"
