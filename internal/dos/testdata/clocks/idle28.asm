; While DOS waits for a key it calls INT 28h over and over, and a tick handler
; finds its busy flag set. The handler here types a key after 6 ticks.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        push es
        mov ah, 34h
        int 21h
        mov [indos], bx
        mov [indos+2], es
        mov ax, 3528h
        int 21h
        mov [old28], bx
        mov [old28+2], es
        pop es
        mov dx, idle
        mov ax, 2528h
        int 21h
        mov al, 1Ch
        mov dx, tick
        call hook
        mov ah, 08h
        int 21h
        call unhook
        push ds
        lds dx, [old28]
        mov ax, 2528h
        int 21h
        pop ds
        mov ax, [called]
        mov si, msg1
        call show
        mov ax, [busy]
        mov si, msg2
        call show
        mov ax, 4C00h
        int 21h
msg1:   db "INT 28h called: $"
msg2:   db "busy flag during the wait: $"

idle:   mov word [cs:called], 1
        iret
tick:   dec word [cs:left]
        jnz .done
        push ax
        push bx
        push ds
        lds bx, [cs:indos]
        mov al, [bx]
        mov [cs:busy], al
        mov ax, 40h
        mov ds, ax
        mov word [1Eh], 1E61h
        mov word [1Ah], 1Eh
        mov word [1Ch], 20h
        pop ds
        pop bx
        pop ax
.done:  iret
left:   dw 6
called: dw 0
busy:   dw 0
indos:  dd 0
old28:  dd 0

%include "clocks.inc"
