; The Sound Blaster's command 80h plays silence for a number of samples, with
; no DMA, and then interrupts. Set-up programs find the IRQ by it.
%include "sound.inc"

        call sbfind
        mov ax, 156 << 8 | 40h  ; 100 us a sample
        call dspw2
        mov cx, 400 - 1
        call hush
        say "400 samples of 100 us, in tenths of a ms, 388..412: "
        within 388, 412
        mov ax, 56 << 8 | 40h   ; 200 us a sample
        call dspw2
        mov cx, 600 - 1
        call hush
        say "600 samples of 200 us, 1185..1215: "
        within 1185, 1215
        call swzero
        mov ax, 300
        call delay
        say "other interrupts: "
        call others
        call decln
        jmp sbexit

hush:   mov al, 80h
        call dspw3
        call swzero
        jmp nextirq
