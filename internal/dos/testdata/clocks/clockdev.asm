; DOS's clock is the device CLOCK$. A raw read gives six bytes: days since 1980,
; minutes, hours, hundredths and seconds. 15 June 1994 is day 5279.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov cx, 1994
        mov dx, 060Fh
        mov ah, 2Bh
        int 21h
        mov cx, 0D2Dh
        mov dx, 1E00h
        mov ah, 2Dh
        int 21h
        mov dx, name
        mov ax, 3D00h
        int 21h
        jc shown
        mov bx, ax
        mov ax, 4400h
        int 21h
        mov dh, 0
        or dl, 20h
        mov ax, 4401h
        int 21h
        mov dx, now
        mov cx, 6
        mov ah, 3Fh
        int 21h
shown:  mov ax, [now]
        mov si, msg1
        call show
        mov ah, 0
        mov al, [now+3]
        mov si, msg2
        call show
        mov al, [now+2]
        mov si, msg3
        call show
        mov ax, 4C00h
        int 21h
msg1:   db "day: $"
msg2:   db "hour: $"
msg3:   db "minute: $"
name:   db "CLOCK$", 0
now:    times 6 db 0

%include "clocks.inc"
