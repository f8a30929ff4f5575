; The AdLib's register 4 has a mask bit for each timer: 40h hides timer 1's
; flag and 20h timer 2's, and neither touches the other. Both timers are
; started each time, and both have overflowed within 1.3 ms.
%include "sound.inc"

        call swinit
        mov ax, 0F802h          ; timer 1: 8 steps of 80 us
        call oplw
        mov ax, 0FC03h          ; timer 2: 4 steps of 320 us
        call oplw
        mov si, cases
next:   mov ax, 6004h
        call oplw
        mov ax, 8004h
        call oplw
        mov ah, [si]
        mov al, 4
        call oplw
        mov ax, 5
        call delay
        say "control "
        lodsb
        call hex8
        say ", flags "
        call oplflags
        call hexln
        cmp si, cases + 6
        jb next
        mov ax, 6004h
        call oplw
        mov ax, 8004h
        call oplw
        mov ax, 4C00h
        int 21h
cases:  db 03h, 43h, 23h, 63h, 02h, 00h
