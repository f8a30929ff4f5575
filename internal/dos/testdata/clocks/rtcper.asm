; The AT's real-time clock raises IRQ 8 (INT 70h) 1024 times a second at rate 6.
; 18 BIOS ticks are 0.98866 s, so 1012.4 interrupts.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov al, 70h
        mov dx, irq8
        call hook
        mov ax, 260Ah           ; 32768 Hz crystal, rate 6
        call cmosw
        mov ah, 42h             ; periodic interrupt on
        call rtcon
        call sync
        mov word [count], 0
        mov cx, 18
        call ticks
        mov bp, [count]
        call rtcoff
        call unhook
        mov ax, bp
        mov bx, 1005
        mov cx, 1020
        mov si, msg1
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "IRQ 8 in 18 ticks, 1005..1020: $"

irq8:   push ax
        inc word [cs:count]
        mov al, 0Ch
        call cmosr
        mov al, 20h
        out 0A0h, al
        out 20h, al
        pop ax
        iret
count:  dw 0

%include "clocks.inc"
