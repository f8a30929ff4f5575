; A game that leaves the timer alone and goes by the BIOS's tick, or by a delay loop. With nothing defined
; it is correct. Each %ifdef is a bug, or else a correct look-alike where its name starts with OK.
; The label "bug" is at the instruction to blame.
        cpu 8086
        org 100h
%ifdef BLAME                    ; the test finds the label here
        jmp short start
        dw bug
%endif
start:
%ifdef SEEDED
        mov ah,2Ch
        int 21h
        add dx,cx
        and dx,0FFEh
        mov [x],dx
%endif
%ifdef ANY_KEY
        mov ah,0
        int 16h
%endif
%ifdef HOOK
        mov ax,351Ch
        int 21h
        mov [old],bx
        mov [old+2],es
        mov dx,hook
        mov ax,251Ch
  %ifdef VECTOR_1C
bug:
  %endif
        int 21h
%endif
%ifdef OK_RESIDENT
        mov dx,100h
        mov ax,3100h
        int 21h
%elifdef OK_RESIDENT_27
        mov dx,1000h
        int 27h
%elifdef RESIDENT_TOO_SMALL
        mov dx,11h
        mov ax,3100h
        int 21h
%endif
%ifdef RTC
        mov ah,2                ; an XT has no battery clock
        stc
        int 1Ah
        jc frame
        mov dx,periodic
        mov ax,2570h
        int 21h
        mov ax,420Bh
        out 70h,al
        mov al,ah
        out 71h,al
        in al,0A1h
        and al,0FEh
        out 0A1h,al
        in al,21h
        and al,0FBh
        out 21h,al
%endif
%ifdef DELAY
        mov dx,runtime_error
        mov ax,2500h
        int 21h
        call calibrate
%endif

frame:  mov ax,0B800h
        mov es,ax
        mov di,[x]
        mov word [es:di],0720h
        add di,[stride]
        and di,0FFEh
        mov [x],di
        mov word [es:di],0E02h
        inc word [frames]
        cmp word [frames],12
        jne .play
        call pause_once
.play:  call wait_frame
        mov ah,1
        int 16h
        jz frame
%ifdef HOOK
  %ifndef VECTOR_1C
        lds dx,[old]
        mov ax,251Ch
        int 21h
  %endif
%endif
        int 20h

now:    mov ah,0                ; CX:DX
        int 1Ah
        ret

hundredths:                     ; DX:AX, since midnight
        mov ah,2Ch
        int 21h
        push dx
        mov al,60
        mul ch
        mov ch,0
        add ax,cx
        mov cx,6000
        mul cx
        pop cx
        xchg ax,bx
        mov al,100
        mul ch
        mov ch,0
        add ax,cx
        add ax,bx
        adc dx,0
        ret

pause_once:
%ifdef DOS_TIME_HANGS
        call hundredths
        add ax,50
        adc dx,0
        mov si,ax
        mov di,dx
poll:   call hundredths
bug:    sub ax,si
        sbb dx,di
        jb poll
%elifdef LOW_WORD_HANGS
        call now
        add dx,9
        mov si,dx
poll:   call now
bug:    cmp dx,si
        js poll
%elifdef PAUSE_CUT
        call now
        mov si,dx
poll:   call now
        sub dx,si
bug:    cmp dx,27
        jb poll
%elifdef OK_ADDS_A_DAY
        call now
        mov si,dx
        mov di,cx
poll:   call now
        sub dx,si
        sbb cx,di
        jnc .today
        add dx,0B0h
.today: cmp dx,27
        jb poll
%elifdef OK_COUNTS_CHANGES
        mov di,27
poll:   call wait_frame
        dec di
        jnz poll
%elifdef EQUAL_LATE             ; 160 ms of work on an XT
        call now
        mov si,dx
        inc si
        mov cx,42000
        loop $
poll:   call now
        xor dx,si
bug:    or dl,dl
        jnz poll
%endif
        ret

wait_frame:
%ifdef DELAY
        mov ax,[loops]
        mov dx,[loops+2]
        mov si,steady
        mov bl,[si]
        push ds
        pop es
        call spin
%elifdef OK_UNPACED
        mov cx,2000
        loop $
%elifdef OK_RETRACE
        mov dx,3DAh
.in:    in al,dx
        test al,8
        jnz .in
.out:   in al,dx
        test al,8
        jz .out
%elifdef OK_HOOK_PACES
        mov al,[count]
.same:  cmp al,[count]
        je .same
%else
        call now
        mov si,dx
.same:  call now
        cmp dx,si
        je .same
  %ifdef JUMPS                  ; it moves by the ticks that have passed
        sub dx,si
        add dx,dx
        mov [stride],dx
  %endif
%endif
        ret

spin:   sub ax,1                ; until DX:AX runs out, or the byte at ES:SI is not BL
        sbb dx,0
        jc .out
        cmp bl,[es:si]
        je spin
.out:   ret

calibrate:                      ; a quarter of the loops in a tick
        mov ax,40h
        mov es,ax
        mov si,6Ch
        mov bl,[es:si]
.sync:  cmp bl,[es:si]
        je .sync
        mov bl,[es:si]
        mov ax,-1
        cwd
        call spin
        not ax
        not dx
%ifdef DELAY_CLAMPED
        test dx,dx
        jz fits
        mov ax,-1
        xor dx,dx
fits:
%elifdef DELAY_ERROR_200
        mov cx,4
bug:    div cx
        mul cx
%elifdef OK_BY_MODEL            ; it asks what the machine is, and measures nothing
        mov ax,0F000h
        mov es,ax
        xor dx,dx
        mov ax,2000
        cmp byte [es:0FFFEh],0FCh
        jne fits
        mov ax,8000
fits:
%elifdef DELAY_GIVES_UP
        cmp dx,4
        jb fits
        mov ax,4C01h
bug:    int 21h
fits:
%endif
        shr dx,1
        rcr ax,1
        shr dx,1
        rcr ax,1
        mov [loops],ax
        mov [loops+2],dx
        ret

runtime_error:
        mov ax,4CC8h
        int 21h

hook:   inc byte [cs:count]
%ifdef HOOK_CLOBBERS
bug:    inc bp
%elifdef HOOK_PRINTS
        push ax
        push dx
        mov ah,2
        mov dl,13
bug:    int 21h
        pop dx
        pop ax
%endif
        iret

periodic:
        push ax
        mov al,0Ch
        out 70h,al
        in al,71h
        mov al,20h
        out 20h,al              ; and none for the second 8259
        pop ax
%ifdef RTC
bug:
%endif
        iret

x:      dw 0
stride: dw 2
frames: dw 0
loops:  dd 0
old:    dd 0
count:  db 0
steady: db 0
