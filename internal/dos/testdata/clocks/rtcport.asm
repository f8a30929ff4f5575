; The usual way to read the AT's clock: wait until bit 7 of register A (update
; in progress) is clear, then read the seconds. The bit is set for at most
; 2.3 ms a second. The seconds change every 18 or 19 ticks.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        call sync
        mov di, [es:6Ch]
        call second
        mov ax, 0
        adc ax, 0
        mov si, msg1
        call show
        call change
        mov bp, [es:6Ch]
        call change
        mov ax, [es:6Ch]
        sub ax, bp
        mov bx, 18
        mov cx, 19
        mov si, msg2
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "gave up waiting for the update bit: $"
msg2:   db "ticks between changes of the seconds, 18..19: $"

; Wait for the seconds to change, for at most 25 ticks.
change: mov di, [es:6Ch]
        call second
        mov bl, al
.again: call second
        jc .done
        cmp al, bl
        je .again
.done:  ret

; AL = the seconds; carry if 25 ticks have passed since DI.
second: mov ax, [es:6Ch]
        sub ax, di
        cmp ax, 25
        cmc
        jc .done
        cli
        mov al, 0Ah
        call cmosr
        test al, 80h
        jz .read
        sti
        jmp second
.read:  mov al, 0
        call cmosr
        sti
        clc
.done:  ret

%include "clocks.inc"
