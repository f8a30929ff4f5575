; keys: 500ms:+a,3s:-a
; INT 16h/0305h (AT) sets the key repeat: here 250 ms and 30 a second, each
; good to 20%. Needs the A key held down for 2.5 s, from 0.5 s on.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        mov ax, 0305h
        xor bx, bx
        int 16h
        mov ah, 0
        int 16h
        mov bp, [es:6Ch]
        mov ah, 0
        int 16h
        mov di, [es:6Ch]
        mov ax, di
        sub ax, bp
        push ax
        xor bp, bp
next:   mov ah, 1
        int 16h
        jz .none
        mov ah, 0
        int 16h
        inc bp
.none:  mov ax, [es:6Ch]
        sub ax, di
        cmp ax, 18
        jb next
        pop ax
        mov bx, 3
        mov cx, 6
        mov si, msg1
        call range
        mov ax, bp
        mov bx, 23
        mov cx, 36
        mov si, msg2
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "ticks before the first repeat, 3..6: $"
msg2:   db "repeats in 18 ticks, 23..36: $"

%include "clocks.inc"
