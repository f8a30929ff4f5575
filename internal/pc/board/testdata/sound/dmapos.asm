; Players follow the sound by reading the 8237's count and address. They move
; with each sample (100 us here; a card with a FIFO may be a little ahead), and
; the count ends at FFFFh. The channel's bit in the status register is set at
; the end, and cleared by reading it.
%include "sound.inc"

        call sbfind
        mov al, 0D1h
        call speaker
        mov ax, 156 << 8 | 40h
        call dspw2
        mov al, 48h
        mov cx, 3000
        call dmaset
        call dmatc
        say "count before the start: "
        mov al, 1
        call dmaread
        call decln
        mov al, 14h
        mov cx, 3000 - 1
        call dspw3
        call swzero
        mov ax, 100
        call delay
        mov al, 1
        call dmaread
        mov si, ax
        mov ax, 75
        call delay
        mov al, 0
        call dmaread
        mov di, ax
        call dmatc
        mov bp, ax
        call nextirq
        say "count at 100 ms, 1960..2020: "
        mov ax, si
        within 1960, 2020
        say "address at 175 ms, 1730..1790: "
        mov ax, di
        within 1730, 1790
        say "end bit then: "
        mov ax, bp
        call decln
        say "count at the interrupt: "
        mov al, 1
        call dmaread
        call decln
        say "address: "
        mov al, 0
        call dmaread
        call decln
        say "end bit: "
        call dmatc
        call decln
        say "end bit, read again: "
        call dmatc
        call decln
        jmp sbexit
