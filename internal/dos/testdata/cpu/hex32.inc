; Print EAX in hex.
hex32:  push eax
        push bp
        mov bp, sp
        mov ax, [bp+4]
        call hex16
        pop bp
        pop eax
        jmp hex16

%include "../print.inc"
