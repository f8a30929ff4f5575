; With bit 4 of its register B set, the AT's clock raises IRQ 8 after each
; update: once a second, which is every 18 or 19 ticks.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov al, 70h
        mov dx, irq8
        call hook
        mov ah, 12h
        call rtcon
        mov cx, 45
next:   call sync
        cmp word [count], 2
        loopne next
        call rtcoff
        call unhook
        mov ax, [count]
        mov si, msg1
        call show
        mov ax, [gap]
        mov bx, 18
        mov cx, 19
        mov si, msg2
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "update interrupts seen, of 2: $"
msg2:   db "ticks between them, 18..19: $"

irq8:   push ax
        push ds
        mov ax, 40h
        mov ds, ax
        mov ax, [6Ch]
        mov [cs:gap], ax
        xchg ax, [cs:last]
        sub [cs:gap], ax
        inc word [cs:count]
        mov al, 0Ch
        call cmosr
        mov al, 20h
        out 0A0h, al
        out 20h, al
        pop ds
        pop ax
        iret
count:  dw 0
last:   dw 0
gap:    dw 0

%include "clocks.inc"
