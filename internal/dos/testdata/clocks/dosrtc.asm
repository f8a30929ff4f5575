; From version 3.3, setting the DOS time and date sets the AT's clock as well.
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
        mov ah, 02h
        int 1Ah
        mov al, ch
        call bcd
        mov si, msg1
        call show
        mov al, cl
        call bcd
        mov si, msg2
        call show
        mov ah, 04h
        int 1Ah
        mov al, cl
        call bcd
        mov si, msg3
        call show
        mov al, dl
        call bcd
        mov si, msg4
        call show
        mov ax, 4C00h
        int 21h
msg1:   db "hour: $"
msg2:   db "minute: $"
msg3:   db "year: $"
msg4:   db "day: $"

; AX = the BCD byte in AL, in binary.
bcd:    push cx
        mov ah, al
        mov cl, 4
        shr ah, cl
        and al, 0Fh
        aad
        pop cx
        ret

%include "clocks.inc"
