; The BIOS tick counts the byte at 40:40 down, and at zero clears the motor
; bits at 40:3F. Some programs use the byte as a free countdown.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        call sync
        mov byte [es:40h], 12
        or byte [es:3Fh], 1
        mov cx, 5
        call ticks
        mov ah, 0
        mov al, [es:40h]
        push ax
        mov cx, 8
        call ticks
        pop ax
        mov si, msg1
        call show
        mov al, [es:3Fh]
        and ax, 0Fh
        mov si, msg2
        call show
        mov ax, 4C00h
        int 21h
msg1:   db "count of 12 after 5 ticks: $"
msg2:   db "motor bits after 13 ticks: $"

%include "clocks.inc"
