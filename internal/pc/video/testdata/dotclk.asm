; Bits 2 and 3 of port 3C2h choose the dot clock. Mode 13h on the 28.322 MHz
; one has 800 x 449 dots in 15133 PIT clocks (78.8 Hz).
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov ax, 0013h
        int 10h
        mov dx, 3C4h
        mov ax, 0100h           ; hold the sequencer
        out dx, ax
        mov dx, 3C2h
        mov al, 67h
        out dx, al
        mov dx, 3C4h
        mov ax, 0300h
        out dx, ax
        mov ax, 0E11h
        call crtcw
        mov ax, 0BE06h          ; 448 lines and back, for emulators that
        call crtcw
        mov ax, 0BF06h          ; look at the clock only when a total changes
        call crtcw
        call frames
        push ax
        mov ax, 0003h
        int 10h
        pop ax
        mov bx, 15100
        mov cx, 15170
        mov si, msg1
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "PIT clocks per frame, 15100..15170: $"

%include "stopwatch.inc"
