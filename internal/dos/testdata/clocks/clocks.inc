; What the probes of clocks and waits share.

; Wait for CX BIOS ticks.
ticks:  call sync
        loop ticks
        ret

; Point vector AL at DX; unhook puts the old handler back.
hook:   push es
        push bx
        mov [vector], al
        mov ah, 35h
        int 21h
        mov [old], bx
        mov [old+2], es
        mov ah, 25h
        int 21h
        pop bx
        pop es
        ret
unhook: push ds
        mov al, [vector]
        lds dx, [old]
        mov ah, 25h
        int 21h
        pop ds
        ret
vector: db 0
old:    dd 0

; Write AH to the clock's register B, drop old flags, and unmask IRQ 8 and
; the cascade. rtcoff goes back to 24 hours, BCD and no interrupts.
rtcon:  cli
        mov al, 0Bh
        call cmosw
        mov al, 0Ch
        call cmosr
        in al, 0A1h
        and al, 0FEh
        out 0A1h, al
        in al, 21h
        and al, 0FBh
        out 21h, al
        sti
        ret
rtcoff: cli
        mov ax, 020Bh
        call cmosw
        mov ax, 260Ah
        call cmosw
        mov al, 0Ch
        call cmosr
        sti
        ret

; AL = the clock's register AL.
cmosr:  out 70h, al
        in al, 71h
        ret

; Write AH to the clock's register AL.
cmosw:  out 70h, al
        mov al, ah
        out 71h, al
        ret

%include "../probes/probe.inc"
