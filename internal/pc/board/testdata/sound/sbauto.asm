; From DSP 2.00 on, command 1Ch plays block after block and interrupts after
; each. At an odd rate (72 us a sample, 13,889 Hz) no error may add up: 30
; blocks of 700 samples take 1512 ms. DAh lets the present block be the last.
%include "sound.inc"

        call sbfind
        mov al, 0D1h
        call speaker
        mov ax, 184 << 8 | 40h
        call dspw2
        mov al, 58h
        mov cx, 1400
        call dmaset
        mov al, 48h
        mov cx, 700 - 1
        call dspw3
        mov al, 1Ch
        call dspw
        call swzero
        call nextirq
        call swzero
        mov si, 30
        xor bp, bp              ; the time of the last interrupt
        xor di, di              ; blocks that were not 50.4 ms, give or take 2
block:  call nextirq
        xchg ax, bp
        neg ax
        add ax, bp
        sub ax, 484
        cmp ax, 40
        jbe even
        inc di
even:   dec si
        jnz block
        mov ax, 10
        call delay
        mov al, 0DAh
        call dspw
        call swzero
        mov ax, 300
        call delay
        say "30 blocks, in tenths of a ms, 15100..15145: "
        mov ax, bp
        within 15100, 15145
        say "uneven blocks: "
        mov ax, di
        call decln
        say "interrupts after DAh: "
        call others
        call decln
        jmp sbexit
