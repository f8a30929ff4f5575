; Mode 13h at 60 Hz: the same 320x200 picture in a frame of 527 lines, made by
; the CRTC's vertical total. 800 x 527 dots at 25.175 MHz are 19982 PIT clocks.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov ax, 0013h
        int 10h
        mov ax, 0511h           ; unlock; the retrace ends at line 453
        call crtcw
        mov dx, 3C2h
        mov al, 0E3h            ; sync polarity for 480 lines
        out dx, al
        mov ax, 0D06h           ; total 20Dh + 2
        call crtcw
        mov ax, 3E07h
        call crtcw
        mov ax, 0C310h          ; the retrace starts at line 451
        call crtcw
        mov ax, 0616h
        call crtcw
        call frames
        push ax
        mov ax, 0003h
        int 10h
        pop ax
        mov bx, 19940
        mov cx, 20020
        mov si, msg1
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "PIT clocks per frame, 19940..20020: $"

%include "stopwatch.inc"
