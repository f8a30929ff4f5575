; The routines that the probes share. Include it last, with ES at the BIOS data area.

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
        ret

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

; Spin until the stopwatch reaches CX:BX PIT clocks.
swwait: call swread
        sub ax, bx
        sbb dx, cx
        jb swwait
        ret

; Wait for the next BIOS tick (needs interrupts on).
sync:   push ax
        mov al, [es:6Ch]
.wait:  cmp al, [es:6Ch]
        je .wait
        pop ax
        ret

; Program counter 0: control word AL, count BX.
setpit: out 43h, al
        mov al, bl
        out 40h, al
        mov al, bh
        out 40h, al
        ret

; AX = DX:AX / BX, rounded to nearest.
divr:   div bx
        sub bx, dx
        cmp dx, bx
        cmc
        adc ax, 0
        ret

; AX = latched value of counter 0.
read0:  mov al, 00h
        out 43h, al
        in al, 40h
        mov ah, al
        in al, 40h
        xchg al, ah
        ret

; Print the text at SI, then AX in decimal, then a new line.
show:   call puts
        call putdec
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
.digit: add dl, '0'
        mov ah, 02h
        int 21h
        pop dx
        pop bx
        pop ax
        ret

; Print a new line.
crlf:   mov si, .text
        jmp puts
.text:  db 13, 10, "$"

; Print the $-terminated text at SI.
puts:   push ax
        push dx
        mov dx, si
        mov ah, 09h
        int 21h
        pop dx
        pop ax
        ret

; Print AX as four hex digits.
puthex: push cx
        push dx
        mov cx, 0404h
.next:  rol ax, cl
        push ax
        and al, 0Fh
        add al, '0'
        cmp al, '9'
        jbe .put
        add al, 7
.put:   mov dl, al
        mov ah, 02h
        int 21h
        pop ax
        dec ch
        jnz .next
        pop dx
        pop cx
        ret

; Print the text at SI, then "ok" if BX <= AX <= CX, else "FAIL" and AX.
range:  call puts
        cmp ax, bx
        jb .bad
        cmp ax, cx
        ja .bad
        mov si, .ok
        call puts
        jmp crlf
.bad:   mov si, .fail
        jmp show
.ok:    db "ok$"
.fail:  db "FAIL $"
