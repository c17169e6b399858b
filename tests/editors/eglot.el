;; Run by tests/editors/run, in a new mod, after the manual's lines.  -*- lexical-binding: t -*-
(require 'eglot)
(define-derived-mode lua-mode prog-mode "Lua")

(defun wait-for (what probe)
  (with-timeout (60 (error "Gave up waiting for %s" what))
    (while (not (funcall probe))
      (accept-process-output nil 0.02))))

(defun findings ()
  (eglot--signal-textDocument/didChange)
  (flymake-start)
  (mapcar (lambda (found)
            (buffer-substring (flymake-diagnostic-beg found) (flymake-diagnostic-end found)))
          (flymake-diagnostics)))

(find-file (car (file-expand-wildcards "Lua/Waves/*.lua")))
(lua-mode)
(apply #'eglot (eglot--guess-contact))

(insert "CreateProjectile(\"dro\", 0, 0)\n")
(wait-for "a finding" (lambda () (equal (findings) '("\"dro\""))))

(search-backward "\", 0")
(cl-assert (member "drop" (all-completions "dro" (nth 2 (eglot-completion-at-point)))))
(insert "p")
(wait-for "the finding to go" (lambda () (null (findings))))

(eglot-shutdown (eglot-current-server))
