; machine: xt
; keys: 500ms:+ctrl,550ms:numlock,650ms:-ctrl,1550ms:a
; The BIOS pause key holds the program inside INT 9 until another key, while
; the tick goes on. Needs Pause (Ctrl+Num Lock on an XT) at about 0.5 s, and
; the A key one second later.
        cpu 8086
        org 100h
        mov ax, 40h
        mov es, ax              ; ES = BIOS data area
        xor bp, bp
        mov di, [es:6Ch]
next:   mov ax, [es:6Ch]
        mov dx, ax
        sub ax, di
        mov di, dx
        cmp ax, 5
        ja done
        add bp, ax
        cmp bp, 80
        jb next
        xor ax, ax
done:   mov bx, 15
        mov cx, 23
        mov si, msg1
        call range
        mov ax, 4C00h
        int 21h
msg1:   db "ticks that the program stood still, 15..23: $"

%include "clocks.inc"
