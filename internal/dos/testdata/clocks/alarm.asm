; INT 1Ah/06h (AT) sets an alarm, and the BIOS calls INT 4Ah when it is due.
; The clock is set to 10:00:00 and the alarm to 10:00:02: 1 to 2 s away.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov al, 4Ah
        mov dx, ring
        call hook
        mov ah, 07h
        int 1Ah
        mov cx, 1000h
        xor dx, dx
        mov ah, 03h
        int 1Ah
        mov cx, 1000h
        mov dx, 0200h
        mov ah, 06h
        int 1Ah
        mov ax, 0
        adc ax, 0
        mov si, msg1
        call show
        mov cx, 15
        call ticks
        mov ax, [count]
        mov si, msg2
        call show
        mov cx, 30
        call ticks
        mov ah, 07h
        int 1Ah
        call unhook
        mov ax, [count]
        mov si, msg3
        call show
        mov ax, 4C00h
        int 21h
msg1:   db "carry: $"
msg2:   db "calls of INT 4Ah after 15 ticks: $"
msg3:   db "calls of INT 4Ah after 45 ticks: $"

ring:   inc word [cs:count]
        iret
count:  dw 0

%include "clocks.inc"
