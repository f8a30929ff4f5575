; The ways in which drivers find a Sound Blaster, its interrupt and its DMA
; channel. DOSBox 0.74-3, set to a Sound Blaster 2.0, prints the same, but for
; the time of the ADPCM, which is 200 samples of 100 us.
%include "sound.inc"

        call sbfind
        say "version: "
        mov al, 0E1h
        call dspw
        call dspr
        call hex8
        call dspr
        call hexln
        say "5A inverted: "
        mov ax, 5AE0h
        call dspw2
        call dspr
        call hexln
        say "test register: "
        mov ax, 37E4h
        call dspw2
        mov al, 0E8h
        call dspw
        call dspr
        call hexln
        say "speaker: "
        mov al, 0D1h
        call speaker
        mov al, 0D8h
        call dspw
        call dspr
        call hexln
        say "interrupts from F2h: "
        mov al, 0F2h
        call dspw
        call settle
        say "from one byte by DMA: "
        mov al, 48h
        mov cx, 1
        call dmaset
        mov al, 14h
        xor cx, cx
        call dspw3
        call settle
        say "from a high-speed block: "
        mov al, 48h
        mov cx, 100
        call dmaset
        mov ax, 233 << 8 | 40h
        call dspw2
        mov al, 48h
        mov cx, 100 - 1
        call dspw3
        mov al, 91h
        call dspw
        call settle
        say "from 100 bytes of ADPCM, in tenths of a ms, 194..210: "
        mov al, 48h
        mov cx, 100
        call dmaset
        mov ax, 156 << 8 | 40h
        call dspw2
        mov al, 74h
        mov cx, 100 - 1
        call dspw3
        call swzero
        call nextirq
        within 194, 210
        say "E2h's answers, by DMA: "
        mov al, 44h
        mov cx, 2
        call dmaset
        mov ax, 06E2h
        call dspw2
        mov ax, 6BE2h
        call dspw2
        mov ax, 5
        call delay
        mov bx, cs
        add bx, 1FFFh
        and bx, 0F000h
        mov es, bx
        mov ax, [es:0]
        call hex16
        call crlf
        say "the FM chip at 228h: "
        mov dx, 228h
        in al, dx
        call hexln
        jmp sbexit

settle: call swzero
        mov ax, 20
        call delay
        call others
        jmp decln

; AL = the DSP's next byte.
dspr:   mov dx, 22Eh
.poll:  in al, dx
        test al, 80h
        jz .poll
        sub dl, 4
        in al, dx
        ret
