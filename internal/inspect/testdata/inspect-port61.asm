; Sets counter 0 to 4 kHz, waits for each tick at 40:6C, and flips the speaker through port 61h.
; Right: "retro inspect" says own-timer, divisor 298. Source: this listing; it never tests bit 4.
        org 100h
        mov ax,40h
        mov es,ax
        mov al,36h
        out 43h,al
        mov ax,298
        out 40h,al
        mov al,ah
        out 40h,al
next:   mov bx,[es:6Ch]
still:  cmp bx,[es:6Ch]
        je still
        in al,61h
        xor al,2
        out 61h,al
        jmp next
