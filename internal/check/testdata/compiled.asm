; A text-mode game as a compiler would write it: an .EXE with stack frames and a data segment of its
; own, whose 140 Hz handler is put straight into the vector table, keeps a 32-bit count, and calls the
; old one. With nothing defined it is correct. Each %ifdef is a bug, or else a correct look-alike
; where its name starts with OK. The label "bug" is at the instruction to blame.
        cpu 8086
DIVISOR equ 8523
%ifndef MIXES
  %define MIXES 700
%endif

        section head start=0
        db "MZ"
        dw 0, 5, 0, 2, 100h, 0FFFFh, 100h, 400h, 0, 0, 0, 1Ch, 0
        section code start=20h vstart=0
DATA    equ 80h                 ; paragraphs from the code

        mov ax,cs
        add ax,DATA
        mov ds,ax
        call install
frame:  call read_keys
        call draw
        call extra
        call wait_frame
        cmp byte [done],0
        je frame
        call remove
        mov ax,4C00h
        int 21h

read_keys:
%ifndef KEYBOARD
        mov ah,6
        mov dl,0FFh
        int 21h
        cmp al,27
        jne .none
        inc byte [done]
%endif
.none:  ret

draw:   mov ax,0B800h
        mov es,ax
        mov di,[x]
        mov word [es:di],0720h
        add di,2
        and di,0FFEh
        mov [x],di
        mov word [es:di],0E02h
        ret

get_ticks:                      ; DX:AX
%ifdef TORN_HIGH_FIRST
bug:    mov dx,[ticks+2]
        mov ax,[ticks]
%elifdef TORN_PUSHED
bug:    push word [ticks+2]
        push word [ticks]
        pop ax
        pop dx
%elifdef TORN_LODS
        mov si,ticks
bug:    lodsw
        xchg ax,dx
        lodsw
        xchg ax,dx
%elifdef TORN_BYTES
bug:    mov al,[ticks]
        mov ah,[ticks+1]
        xor dx,dx
%elifdef OK_HIGH_TWICE
.again: mov dx,[ticks+2]
        mov ax,[ticks]
        cmp dx,[ticks+2]
        jne .again
%elifdef OK_LOW_TWICE
.again: mov ax,[ticks]
        mov dx,[ticks+2]
        cmp ax,[ticks]
        jnz .again
%elifdef OK_WHOLE_TWICE
.again: call .once
        mov cx,ax
        mov bx,dx
        call .once
        cmp dx,bx
        jne .again
        cmp ax,cx
        jne .again
        ret
.once:  mov ax,[ticks]
        mov dx,[ticks+2]
%elifdef OK_PATCHED_UP
        mov bx,[ticks+2]
        mov ax,[ticks]
        mov dx,[ticks+2]
        cmp dx,bx
        je .same
        xor ax,ax
.same:
%elifdef OK_FLAGGED
.again: mov byte [ticked],0
        mov ax,[ticks]
        mov dx,[ticks+2]
        cmp byte [ticked],0
        jne .again
%elifdef OK_MASKED
        in al,21h
        or al,1
        out 21h,al
        mov bx,[ticks]
        mov dx,[ticks+2]
        and al,0FEh
        out 21h,al
        mov ax,bx
%elifdef OK_AFTER_A_LOOK
        test byte [ticks],1
        mov ax,[ticks]
        cli
        mov dx,[ticks+2]
        mov ax,[ticks]
        sti
        mov bx,[ticks]
%elifdef OK_STI_SHADOW
        cli
        mov ax,[ticks]
        sti
        mov dx,[ticks+2]
%else
        cli
        mov ax,[ticks]
        mov dx,[ticks+2]
        sti
%endif
        ret

wait_frame:                     ; two ticks
        push bp
        mov bp,sp
        sub sp,4
        add word [due],2
        adc word [due+2],0
.poll:
%ifdef HALTS
        hlt
%endif
        call get_ticks
        mov [bp-4],ax
        mov [bp-2],dx
%ifdef EQUAL_BYTE
bug:    cmp al,[due]
        jne wait_frame.poll
%elifdef EQUAL_LONG
        cmp dx,[due+2]
        jne wait_frame.poll
bug:    cmp ax,[due]
        jne wait_frame.poll
%elifdef EQUAL_DOWN
bug:    cmp word [left],0
        jne wait_frame.poll
        mov word [left],2
%elifdef AS_A_LONG
        cmp dx,[due+2]
        jb wait_frame.poll
        jne is_due
        cmp ax,[due]
        jb wait_frame.poll
is_due: call get_ticks
%elifdef OK_EVERY_FOURTH
        test al,3
        jnz wait_frame.poll
%else
        sub ax,[due]
        js wait_frame.poll
%endif
        mov sp,bp
        pop bp
        ret

extra:  mov ax,[spin]           ; two neighbours that the handler writes, which are no count
        mov dx,[sum]
%ifdef LATE                     ; 40 ms on an XT
        cmp word [x],60
        jne .soon
        mov cx,11000
        loop $
.soon:
%endif
%ifdef CLI_CHECKSUM
        test word [x],62
        jnz done_sum
        pushf
        pop ax
        push ax
        and ah,0FDh
        push ax
bug:    popf
        mov cx,4000
.sum:   lodsb
        loop .sum
        popf
done_sum:
%elifdef OK_SHORT_CLI           ; 3 ms on an XT, of the 7 between ticks
        cli
        mov cx,800
        loop $
        sti
%elifdef OK_LONG_PAUSE          ; a wait for equality that is never late
        cmp word [x],20
        jne .soon
        mov al,[ticks]
        add al,140
.pause: cmp al,[ticks]
        jne .pause
        add word [due],140
.soon:
%elifdef UNLATCHED_2
        mov al,0B4h
        out 43h,al
        out 42h,al
        out 42h,al
        mov al,1
        out 61h,al
        mov dx,42h
bug:    in al,dx
        jmp short $+2
        xchg al,bl
        in al,dx
%elifdef OK_SEED
        cmp word [x],2
        jne .soon
        in al,40h
        mov ah,al
        in al,40h
.soon:
%elifdef OK_RANDOM_BYTES
        mov cx,2
.byte:  in al,40h
        loop .byte
%elifdef SPEAKER
        cmp word [x],10
        jne no_note
        mov al,0B6h
        out 43h,al
        mov al,5
        out 42h,al
        out 42h,al
        mov dx,61h
        in al,dx
        or al,3
bug:    out dx,al
no_note:
%elifdef SPEAKER_IN_A_NOTE      ; it is left on only if Esc comes during the one note
        mov al,0B6h
        cmp word [x],20
        jb no_note
        ja later
        out 43h,al
        out 42h,al
        out 42h,al
        mov al,3
bug:    out 61h,al
later:  cmp word [x],36
        jne no_note
        mov al,0
        out 61h,al
no_note:
%endif
        ret

install:
        mov ah,34h
        int 21h
        mov [indos],bx
        mov [indos+2],es
        xor ax,ax
        mov es,ax
        cli
        mov ax,[es:20h]
        mov [old8],ax
        mov ax,[es:22h]
        mov [old8+2],ax
        mov word [es:20h],timer
%ifdef VECTOR_8
bug:
%endif
        mov [es:22h],cs
%ifdef KEYBOARD
        mov ax,[es:24h]
        mov [old9],ax
        mov ax,[es:26h]
        mov [old9+2],ax
        mov word [es:24h],keyboard
        mov [es:26h],cs
%endif
        mov al,36h
        out 43h,al
        mov al,DIVISOR & 255
        out 40h,al
        mov al,DIVISOR >> 8
        out 40h,al
        sti
        ret

remove: xor ax,ax
        mov es,ax
        cli
        mov al,36h
%ifdef TIMER_STOPPED
bug:    out 43h,al
%else
        out 43h,al
  %ifdef OK_FFFF
        mov al,0FFh
  %else
        mov al,0
  %endif
        out 40h,al
  %ifdef TIMER_HALVED
        mov al,80h
bug:
  %endif
        out 40h,al
%endif
%ifndef VECTOR_8
        mov ax,[old8]
        mov [es:20h],ax
        mov ax,[old8+2]
        mov [es:22h],ax
%endif
%ifdef SLOW_EXIT
        sti
        mov cx,40
.idle:  hlt
        loop .idle
%endif
%ifdef KEYBOARD
        mov ax,[old9]
        mov [es:24h],ax
        mov ax,[old9+2]
        mov [es:26h],ax
%endif
        sti
%ifdef OK_CLOCK_PUT_RIGHT
        mov ah,0
        int 1Ah
        add dx,[owed]
        adc cx,0
        mov ah,1
        int 1Ah
%endif
        ret

timer:  push ax
        push bx
        push ds
        push es
        mov ax,cs
        add ax,DATA
        mov ds,ax
        inc word [ticks]
        jnz .low
        inc word [ticks+2]
.low:   dec word [left]
        inc word [spin]
        mov byte [ticked],1
%ifdef CLOBBER_RARELY
        test byte [ticks],63
        jnz kept
bug:    add di,2
kept:
%elifdef DOS_UNGUARDED
        push dx
        push cx
        mov ah,2Ah
bug:    int 21h
        pop cx
        pop dx
%elifdef OK_INDOS
        les bx,[indos]
        cmp word [es:bx-1],0
        jne .busy
        push dx
        push cx
        mov ah,2Ah
        int 21h
        mov ah,2Ch
        int 21h
        pop cx
        pop dx
.busy:
%elifdef OK_GET_PSP
        mov ah,62h
        int 21h
%elifdef LONG_SOMETIMES
        test byte [ticks],31
        jnz short_one
        push cx
        push dx
        mov cx,MIXES
mix:    mov ax,cx
bug:    mul bx
        loop mix
        pop dx
        pop cx
short_one:
%endif
        add word [sum],DIVISOR
%ifdef CHAIN_FOURTH
        test byte [ticks],3
        jnz eoi
%elifdef CHAIN_SIXTEENTH
        test byte [ticks],15
        jnz eoi
%elifdef OK_CLOCK_PUT_RIGHT
        adc word [owed],0
        jmp eoi
%elifdef OK_OWN_BIOS_COUNT
        mov ax,40h
        mov es,ax
        adc word [es:6Ch],0
        adc word [es:6Eh],0
        jmp eoi
%else
        jnc eoi
%endif
        pushf
        call far [old8]
        jmp leave_timer
eoi:
%ifdef EOI_SKIPPED
        cmp byte [ticks],100
        jae leave_timer
%endif
        mov al,60h              ; a specific EOI
        out 20h,al
%ifdef PILES_UP
        sti
        push cx
        mov cx,2500
bug:    loop bug
        pop cx
%elifdef OK_LONG_AFTER_EOI      ; it lets ticks in, and does not start again until it is done
        test byte [ticks],31
        jnz leave_timer
        sti
        push cx
        mov cx,6000
        loop $
        pop cx
%endif
leave_timer:
%ifdef POPS_SWAPPED
        pop es
        pop ds
        pop ax
        pop bx
%else
        pop es
        pop ds
        pop bx
        pop ax
%endif
%ifdef EOI_SKIPPED
bug:
%endif
%ifdef FLAGS_LOST
        sti
        retf 2
%endif
        iret

keyboard:
        push ax
        push ds
        mov ax,cs
        add ax,DATA
        mov ds,ax
        in al,60h
        cmp al,1
        jne .other
        mov [done],al
.other: in al,61h
        or al,80h
        out 61h,al
        and al,7Fh
        out 61h,al
%ifndef KEY_NO_EOI
        mov al,20h
        out 20h,al
%endif
        pop ds
        pop ax
%ifdef KEY_NO_EOI
bug:
%endif
        iret

%ifdef BLAME                    ; the test finds the label here
        times 7FEh-($-$$) db 0
        dw bug
%endif

        section data start=820h vstart=0
ticks:  dd 0
due:    dd 0
left:   dw 2
spin:   dw 0
sum:    dw 0
owed:   dw 0
x:      dw 0
old8:   dd 0
old9:   dd 0
indos:  dd 0
ticked: db 0
done:   db 0
        times 0A00h-820h-($-$$) db 0
