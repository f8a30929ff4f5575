; A timer of the program's own, at DIVISOR, whose handler counts in [now].

%macro hook_timer 0
        mov ax, 3508h
        int 21h
        mov [old8], bx
        mov [old8+2], es
        mov dx, isr
        mov ax, 2508h
        int 21h
        mov bx, DIVISOR
        call rate
%endmacro

%macro unhook_timer 0
        xor bx, bx              ; back to 18.2 Hz
        call rate
        lds dx, [old8]
        mov ax, 2508h
        int 21h
%endmacro

%macro timer_routines 0
; Set the divisor of counter 0 to BX.
rate:   cli
        mov al, 36h
        out 43h, al
        mov al, bl
        out 40h, al
        mov al, bh
        out 40h, al
        sti
        ret

; Count the interrupt; pass one on to the BIOS for every 65536 PIT clocks.
isr:    inc word [cs:now]
        add word [cs:sum], DIVISOR
        jnc .own
        jmp far [cs:old8]
.own:   push ax
        mov al, 20h
        out 20h, al
        pop ax
        iret
old8:   dd 0
now:    dw 0
sum:    dw 0
%endmacro
