; What the probes of the sound cards share. A probe's own code follows it.
        cpu 8086
        org 100h

; Print a text. Keeps every register and flag.
%macro say 1+
        call inline
        db %1, 0
%endmacro
; Print "ok" if AX lies between the two bounds, else "FAIL" and AX.
%macro within 2
        mov bx, %1
        mov cx, %2
        call range
%endmacro

        jmp start

; Take the port, IRQ (up to 7) and DMA channel from BLASTER, or use 220h, 7
; and 1. Reset the DSP and hook its interrupt. With no card, say so and exit.
sbfind: mov es, [2Ch]
        xor di, di
.var:   cmp byte [es:di], 0
        je .reset
        mov si, .name
        mov cx, 8
        push di
        repe cmpsb
        pop di
        je .found
        mov al, 0
        mov cx, -1
        repne scasb
        jmp .var
.found: add di, 7
.field: inc di
        mov ax, [es:di]
        test al, al
        jz .reset
        and ax, 0FDFh           ; AL = the letter, AH = the digit after it
        cmp al, 'I'
        jne .d
        mov [sbline], ah
.d:     cmp al, 'D'
        jne .a
        mov [sbchan], ah
.a:     cmp al, 'A'
        jne .field
        mov al, [es:di+2]
        mov cl, 4
        shl al, cl
        mov [sbport], al
        jmp .field
.reset: push cs
        pop es
        call swinit
        call dspreset
        cmp al, 0AAh
        je .hook
        say "no Sound Blaster", 13, 10
        mov ax, 4C01h
        int 21h
.hook:  mov al, [sbline]
        add al, 8
        mov ah, 35h
        int 21h
        mov [sbold], bx
        mov [sbold+2], es
        push cs
        pop es
        mov dx, sbisr
        mov ah, 25h
        int 21h
        mov cl, [sbline]
        mov ah, 0FEh
        rol ah, cl
        in al, 21h
        mov [sbimr], al
        and al, ah
        out 21h, al
        ret
.name:  db "BLASTER="
sbport: dw 220h
sbline: db 7
sbchan: db 1
sbimr:  db 0
sback:  db 1                    ; whether the handler acknowledges the card
sbold:  dd 0
irqs:   dw 0

sbisr:  push ax
        push dx
        inc word [cs:irqs]
        cmp byte [cs:sback], 0
        je .eoi
        mov dx, [cs:sbport]
        add dl, 0Eh
        in al, dx
.eoi:   mov al, 20h
        out 20h, al
        pop dx
        pop ax
        iret

; Reset the card, give its interrupt back, and exit.
sbexit: call dspreset
        mov al, [sbimr]
        out 21h, al
        mov al, [sbline]
        add al, 8
        lds dx, [sbold]
        mov ah, 25h
        int 21h
        mov ax, 4C00h
        int 21h

; Reset the DSP. AL = its answer, or 0 if there is none.
dspreset:
        mov dx, [sbport]
        add dl, 6
        mov al, 1
        out dx, al
        mov cx, 20
.hold:  in al, dx
        loop .hold
        mov al, 0
        out dx, al
        add dl, 8
        mov cx, 5000
.poll:  in al, dx
        and al, 80h
        loopz .poll
        jz .none
        sub dl, 4
        in al, dx
.none:  ret

; Send command AL, then the word CX.
dspw3:  call dspw
        mov al, cl
        mov ah, ch
; Send AL, then AH.
dspw2:  call dspw
        mov al, ah
; Send AL, once the DSP is ready.
dspw:   push cx
        push ax
        mov dx, [sbport]
        add dl, 0Ch
        mov cx, 5000
.busy:  in al, dx
        test al, 80h
        loopnz .busy
        pop ax
        out dx, al
        pop cx
        ret

; Wait for the card's next interrupt, but not past 2 s on the stopwatch.
; AX = the stopwatch then, in tenths of a millisecond.
nextirq:
        call tenths
        cmp ax, 20000
        jae .done
        mov bx, [irqs]
        cmp bx, [seen]
        je nextirq
        inc word [seen]
.done:  ret
seen:   dw 0

; AX = the interrupts that have come and were not waited for.
others: mov ax, [irqs]
        mov bx, ax
        xchg bx, [seen]
        sub ax, bx
        ret

; Send the speaker command AL. Old cards may take 112 ms to turn it on, and
; 220 ms to turn it off.
speaker:
        call dspw
        mov ax, 250
        jmp delay

; Point the card's DMA channel at CX bytes of silence, at the start of a 64 KB
; page above this program. AL = the mode: 48h once, 58h round and round.
dmaset: or al, [sbchan]
        push ax
        mov bx, cs
        add bx, 1FFFh
        and bx, 0F000h
        push cx
        mov es, bx
        xor di, di
        mov al, 80h
        rep stosb
        push cs
        pop es
        mov al, 4
        call dmamask
        pop cx
        pop ax
        out 0Bh, al
        out 0Ch, al
        mov dh, 0
        mov dl, [sbchan]
        mov si, dx
        add dx, dx
        mov al, 0
        out dx, al
        out dx, al
        inc dx
        mov ax, cx
        dec ax
        out dx, al
        mov al, ah
        out dx, al
        mov dl, [.pages+si]
        mov al, bh
        mov cl, 4
        shr al, cl
        out dx, al
        mov al, 0
        jmp dmamask
.pages: db 87h, 83h, 81h, 82h

; Mask the channel if AL = 4, unmask it if AL = 0.
dmamask:
        or al, [sbchan]
        out 0Ah, al
        ret

; AX = the channel's address (AL = 0) or count (AL = 1). The bytes are read
; apart, so it is read until two readings have the same high byte.
dmaread:
        mov dh, 0
        mov dl, [sbchan]
        add dl, dl
        add dl, al
        out 0Ch, al
        in al, dx
        in al, dx
.again: mov bh, al
        in al, dx
        mov bl, al
        in al, dx
        cmp al, bh
        jne .again
        mov ax, bx
        ret

; AX = 1 if the status register says that the channel reached its end, else 0.
dmatc:  in al, 8
        mov cl, [sbchan]
        shr al, cl
        and ax, 1
        ret

; Wait AX milliseconds (up to 6000), and leave the stopwatch running.
delay:  mov bx, 10
        mul bx
        push ax
        call tenths
        pop bx
        add bx, ax
.wait:  push bx
        call tenths
        pop bx
        cmp ax, bx
        jb .wait
        ret

; AX = tenths of a millisecond since swzero (up to 6 s).
tenths: call swread
        mov bx, 1193
        div bx
        mov cx, 10
        push dx
        mul cx
        xchg ax, cx
        pop dx
        mul dx
        div bx
        add ax, cx
        ret

; Stopwatch: counter 2 free-running in mode 2, gate on, speaker off.
swinit: in al, 61h
        and al, 0FCh
        or al, 1
        out 61h, al
        mov al, 0B4h
        out 43h, al
        xor al, al
        out 42h, al
        out 42h, al
; Set the stopwatch to zero.
swzero: call swread
        mov word [swsum], 0
        mov word [swsum+2], 0
        ret

; DX:AX = PIT clocks since swzero. Must be called at least every 54 ms.
swread: mov al, 80h
        out 43h, al
        in al, 42h
        mov ah, al
        in al, 42h
        xchg al, ah
        mov dx, ax
        xchg ax, [swlast]
        sub ax, dx
        add [swsum], ax
        adc word [swsum+2], 0
        mov ax, [swsum]
        mov dx, [swsum+2]
        ret
swlast: dw 0
swsum:  dd 0

; Print "ok" if BX <= AX <= CX, else "FAIL" and AX.
range:  cmp ax, bx
        jb .bad
        cmp ax, cx
        ja .bad
        say "ok"
        jmp crlf
.bad:   say "FAIL "
        jmp decln

; Print AX in decimal, and a new line.
decln:  call putdec
        jmp crlf

; Print AX in decimal.
putdec: push ax
        push bx
        push dx
        xor dx, dx
        mov bx, 10
        div bx
        test ax, ax
        jz .digit
        call putdec
.digit: mov al, dl
        add al, '0'
        call putc
        pop dx
        pop bx
        pop ax
        ret

; Print a new line.
crlf:   say 13, 10
        ret

; Print the text that follows the call, and return to the byte after it.
inline: push bp
        mov bp, sp
        pushf
        push ax
        push si
        mov si, [bp+2]
.next:  mov al, [cs:si]
        inc si
        test al, al
        jz .done
        call putc
        jmp .next
.done:  mov [bp+2], si
        pop si
        pop ax
        popf
        pop bp
        ret

; Print the character in AL.
putc:   push ax
        push dx
        mov dl, al
        mov ah, 02h
        int 21h
        pop dx
        pop ax
        ret

; Write AH to the AdLib's register AL, with port reads as the delays.
oplw:   push cx
        mov dx, 388h
        out dx, al
        mov cx, 6
.index: in al, dx
        loop .index
        inc dx
        mov al, ah
        out dx, al
        dec dx
        mov cx, 35
.data:  in al, dx
        loop .data
        pop cx
        ret

; AL = the three flags of the AdLib's status.
oplflags:
        mov dx, 388h
        in al, dx
        and al, 0E0h
        ret

; Print AL in hexadecimal, and a new line.
hexln:  call hex8
        jmp crlf

; Print AX, or AL, in hexadecimal.
hex16:  xchg al, ah
        call hex8
        xchg al, ah
hex8:   push ax
        shr al, 1
        shr al, 1
        shr al, 1
        shr al, 1
        call .digit
        pop ax
.digit: push ax
        and al, 0Fh
        add al, 90h
        daa
        adc al, 40h
        daa
        call putc
        pop ax
        ret

start:
