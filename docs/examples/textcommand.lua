-- In the encounter script:
encountertext = "It is [color:ffff00]very[color] quiet.[w:10] [func:Boo]BOO!"

function Boo()
    DEBUG("Made you jump") -- prints Made you jump
end
