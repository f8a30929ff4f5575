; For a probe with an INT 8 handler of its own, named isr.

; Point INT 8 at isr, saving the old vector. Returns with interrupts off.
hook:   push es
        mov ax, 3508h
        int 21h
        mov [old8], bx
        mov [old8+2], es
        pop es
        cli
        mov dx, isr
        mov ax, 2508h
        int 21h
        ret
old8:   dd 0

; Put back the 18.2 Hz rate and the old INT 8 vector.
unhook: cli
        mov al, 36h
        xor bx, bx
        call setpit
        push ds
        lds dx, [old8]
        mov ax, 2508h
        int 21h
        pop ds
        sti
        ret
