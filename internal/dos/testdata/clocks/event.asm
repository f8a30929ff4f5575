; INT 15h/8300h (AT) returns at once, and sets bit 7 of a byte after CX:DX
; microseconds. 200 ms is 2386 hundreds of PIT clocks; 3% is allowed.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        call swinit
        call swzero
        push es
        push ds
        pop es
        mov bx, flag
        mov cx, 200000 >> 16
        mov dx, 200000 & 0FFFFh
        mov ax, 8300h
        int 15h
        pop es
        mov bp, 0
        adc bp, 0
        mov al, [flag]
        mov ah, 0
        mov di, ax
poll:   call swread
        cmp dx, 9               ; give up after 0.5 s
        jae done
        test byte [flag], 80h
        jz poll
done:   mov bx, 100
        call divr
        push ax
        mov ax, bp
        mov si, msg1
        call show
        mov ax, di
        mov si, msg2
        call show
        pop ax
        mov bx, 2315
        mov cx, 2458
        mov si, msg3
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "carry: $"
msg2:   db "flag on return: $"
msg3:   db "hundreds of PIT clocks until the flag, 2315..2458: $"
flag:   db 0

%include "clocks.inc"
