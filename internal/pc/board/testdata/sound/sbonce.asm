; A Sound Blaster plays one sample every 256 - N microseconds, where N is the
; time constant. Command 14h plays one block by DMA and then interrupts, once.
; Here 2000 samples of 100 us: 200 ms.
%include "sound.inc"

        call sbfind
        mov al, 0D1h
        call speaker
        mov ax, 156 << 8 | 40h
        call dspw2
        mov al, 48h
        mov cx, 2000
        call dmaset
        mov al, 14h
        mov cx, 2000 - 1
        call dspw3
        call swzero
        call nextirq
        say "tenths of a ms until the interrupt, 1980..2020: "
        within 1980, 2020
        call swzero
        mov ax, 450
        call delay
        say "interrupts after that: "
        call others
        call decln
        jmp sbexit
