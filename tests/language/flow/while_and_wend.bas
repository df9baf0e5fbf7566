While n < 3 : Inc n : Wend
Print n
