; Bit 7 of port 3C2h shows a waiting retrace interrupt, wired or not. A 0 in bit 4
; of CRTC register 11h clears it; after a 1 the next frame sets it, and it stays.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov ax, 0013h
        int 10h
        cli
        call edge
        mov ax, 8E11h
        call crtcw
        call status
        mov bp, ax
        mov ax, 9E11h
        call crtcw
        call edge
        call edge
        call status
        mov di, ax
        mov ax, 8E11h
        call crtcw
        call status
        push ax
        mov ax, 0AE11h
        call crtcw
        sti
        mov ax, 0003h
        int 10h
        mov ax, bp
        mov si, msg1
        call show
        mov ax, di
        mov si, msg2
        call show
        pop ax
        mov si, msg3
        call show
        mov ax, 4C00h
        int 21h
msg1:   db "cleared: $"
msg2:   db "two frames after arming: $"
msg3:   db "cleared again: $"

status: mov dx, 3C2h
        in al, dx
        and ax, 80h
        ret

%include "stopwatch.inc"
