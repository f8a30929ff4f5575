; Waits for the retrace in every frame, after more work than a 486 does in one frame.
; Right: "retro inspect" says retrace, and how fast a machine it needs. Source: this listing.
        org 100h
        mov ax,13h
        int 10h
        mov ax,0A000h
        mov es,ax
frame:  mov bx,7
again:  mov cx,50000
work:   loop work
        dec bx
        jnz again
        mov dx,3DAh
inside: in al,dx
        test al,8
        jnz inside
before: in al,dx
        test al,8
        jz before
        inc bp
        mov ax,bp
        xor di,di
        mov cx,320
        rep stosb
        jmp frame
