; machine: 386
; Mode 13h with its chain off (mode X). While chained, address A is kept in
; plane A mod 4 at offset A rounded down to a multiple of 4, not at A/4.
; A line of four bytes is one address in planes 0, 1, 2 and 3.
        cpu 386
        org 100h

%include "macros.inc"

        mov ax, 13h
        int 10h
        push 0A000h
        pop es
        mov dx, SEQ
        mov al, 4
        out dx, al
        inc dx
        in al, dx
        say hex8, "memory mode in 13h"
        call unchain
        xor di, di
        xor ax, ax
        mov cx, 8000h
        rep stosw
        call chain
        mov dword [es:0], 14131211h
        mov dword [es:4], 18171615h
        mov byte [es:322], 77h
        call unchain
        xor di, di
        say planes, "chained 0-3 at offset 0"
        inc di
        say planes, "nothing at offset 1"
        mov di, 4
        say planes, "chained 4-7 at offset 4"
        mov di, 320
        say planes, "chained 322 at offset 320"

        mov di, 8
        mov ebx, 0A0A1A2A3h
        call fill
        say planes, "four pixels at one address"
        reg SEQ, 2, 0110b
        mov byte [es:di], 5Ch
        say planes, "map mask 0110"
        mov di, 65535
        mov ebx, 0F0F1F2F3h
        call fill
        say planes, "the last address"

        mov di, 9
        mov ebx, 0B0B1B2B3h
        call fill
        reg GC, 5, 41h
        mov si, 8
        mov di, 19200
        mov cx, 2
        es rep movsb
        dec di
        say planes, "latch copy, second byte"
        dec di
        say planes, "latch copy, first byte"
        reg SEQ, 2, 1001b
        mov al, [es:0]
        mov [es:di], al
        say planes, "latch copy, map mask 1001"
        reg GC, 5, 40h
        call chain
        mov eax, [es:8]
        say hex32, "offset 8, chained again"
        jmp finish

unchain: reg SEQ, 4, 06h
        reg CRTC, 14h, 0
        reg CRTC, 17h, 0E3h
        reg SEQ, 2, 0Fh
        ret
chain:  reg SEQ, 4, 0Eh
        reg CRTC, 14h, 40h
        reg CRTC, 17h, 0A3h
        reg SEQ, 2, 0Fh
        ret

; Print EAX in hex.
hex32:  push eax
        push bp
        mov bp, sp
        mov ax, [bp+4]
        call hex16
        pop bp
        pop eax
        jmp hex16

%include "report.inc"
