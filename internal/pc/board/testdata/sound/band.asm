; Holds A at 440 Hz on the FM chip, and loops a square wave of 1 kHz by DMA.
; With VOICES it holds that many, with feedback, tremolo and vibrato.
%include "sound.inc"

        call sbfind
%ifdef VOICES
        xor bx, bx
voice:  cmp bx, VOICES
        je dac
        mov si, rich
.next:  lodsw
        add al, [slots+bx]
        call oplw
        cmp si, rich + 10
        jb .next
.own:   lodsw
        add al, bl
        call oplw
        cmp si, slots
        jb .own
        inc bx
        jmp voice
rich:   dw 0E120h, 0E123h, 1040h, 0F060h, 0F063h, 0AC0h, 44A0h, 32B0h
slots:  db 0, 1, 2, 8, 9, 10, 16, 17, 18
%else
        mov ax, 2123h
        call oplw
        mov ax, 0F063h
        call oplw
        mov ax, 44A0h
        call oplw
        mov ax, 32B0h
        call oplw
%endif

dac:    mov al, 58h
        mov cx, 1000
        call dmaset
        mov bx, cs
        add bx, 1FFFh
        and bx, 0F000h
        mov es, bx
        xor di, di
        mov al, 80h + 64
.half:  mov cx, 5
        rep stosb
        neg al
        cmp di, 1000
        jb .half
        mov al, 0D1h
        call dspw
        mov ax, 156 << 8 | 40h
        call dspw2
        mov al, 48h
        mov cx, 500 - 1
        call dspw3
%ifndef PAUSED
        mov al, 1Ch
        call dspw
%endif
%ifdef NO_REFRESH
        mov al, 4
        out 0Ah, al
%endif

again:
%ifdef SCRIBBLE
        add di, 7
        and di, 511
        not byte [es:di]
%else
        hlt
%endif
        jmp again
